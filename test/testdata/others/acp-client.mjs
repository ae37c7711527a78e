// Plays an editor: a task with an approval and a denial, a cancel, and a reload in a new process.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";

const [z0g, mcpServer] = process.argv.slice(2);
const { agent, client } = acp.methods;
const cwd = process.cwd();
const mcpServers = [{ name: "s", command: mcpServer, args: [], env: [] }];
let onUpdate = () => {};

async function connect(work) {
  const child = spawn(z0g, ["serve", "--acp"], { stdio: ["pipe", "pipe", "inherit"], cwd: "/" });
  const result = await acp.client({ name: "test" })
    .onRequest(client.session.requestPermission, ({ params }) => {
      const kind = JSON.stringify(params.toolCall).includes("forbidden") ? "reject_once" : "allow_once";
      console.log("permission", kind, params.toolCall.title);
      return { outcome: { outcome: "selected", optionId: params.options.find((option) => option.kind === kind).optionId } };
    })
    .onNotification(client.session.update, ({ params }) => { console.log(JSON.stringify(params.update)); onUpdate(params.update); })
    .connectWith(acp.ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout)), async (peer) => {
      await peer.request(agent.initialize, { protocolVersion: acp.PROTOCOL_VERSION, clientCapabilities: {} });
      return work(peer);
    });
  child.stdin.end();
  console.log("exit", (await once(child, "exit"))[0]);
  return result;
}

const say = async (peer, sessionId, text, ...more) =>
  console.log("stop", (await peer.request(agent.session.prompt, { sessionId, prompt: [{ type: "text", text }, ...more] })).stopReason);

const sessionId = await connect(async (peer) => {
  const commands = new Promise((resolve) => { onUpdate = (update) => update.availableCommands && resolve(); });
  const { sessionId, modes } = await peer.request(agent.session.new, { cwd, mcpServers });
  console.log("mode", modes.currentModeId);
  await commands;
  await say(peer, sessionId, "the task",
    { type: "image", mimeType: "image/png", data: Buffer.from("\x89PNG\r\n\x1a\n0000", "latin1").toString("base64") },
    { type: "resource", resource: { uri: "file:///unsaved.txt", text: "embedded context" } });
  onUpdate = (update) => update.content?.text === "stalling" && peer.notify(agent.session.cancel, { sessionId });
  await say(peer, sessionId, "a slow one");
  onUpdate = () => {};
  await peer.request(agent.session.setMode, { sessionId, modeId: "auto" });
  return sessionId;
});
console.log("RELOAD");
await connect(async (peer) => {
  console.log("listed", (await peer.request(agent.session.list, { cwd })).sessions[0].title);
  console.log("mode", (await peer.request(agent.session.load, { sessionId, cwd, mcpServers })).modes.currentModeId);
  await say(peer, sessionId, "/undo");
  await say(peer, sessionId, "go on");
});
