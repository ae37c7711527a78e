// Calls z0g's tools with the official client, and prints what came back.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const [calls, command, ...args] = process.argv.slice(2);
const client = new Client({ name: "test", version: "1" }, { capabilities: { elicitation: {} } });
client.onerror = (error) => { console.log("protocol error", error); process.exit(1); };
client.setRequestHandler(ElicitRequestSchema, ({ params }) => {
  console.log("asked:", params.message);
  return { action: "accept", content: { allow: !params.message.includes("forbidden") } };
});
await client.connect(new StdioClientTransport({ command, args, env: process.env }));
console.log("tools:", (await client.listTools()).tools.map((tool) => tool.name).join(" "));
for (const [name, input] of JSON.parse(calls)) {
  const result = await client.callTool({ name, arguments: input }, undefined, { onprogress: (p) => console.log("progress:", p.message) });
  console.log(name, result.isError ? "failed:" : "gave:", result.content[0].text);
}
await client.close();
