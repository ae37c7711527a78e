import type { Call, Change, ChatEvent, Evidence, Result } from "./chat.js";
import { type Child, code, el, facts, fold } from "./dom.js";
import { markdown } from "./markdown.js";

/** Turns events into elements, in order. */
export class Transcript {
  private readonly waiting = new Map<string, HTMLDetailsElement>();

  constructor(private readonly evidence: Evidence) {}

  show(event: ChatEvent): Child {
    const who = event.agent ? `${event.agent}: ` : "";
    if (event.kind === "turn" || (event.kind === "input" && event.level !== "note")) return prompt(event);
    if (event.call) return this.call(event.call, who);
    if (event.result) return this.result(event.result, who);
    if (event.change) return this.change(event.change);
    if (event.plan) return el("ul", "plan dim", event.plan.map(({ step, status }) => el("li", "", `${status === "completed" ? "☑" : "☐"} ${step}`)));
    if (event.end && event.end.status !== "done") return el("p", "bad", `The turn ended as ${event.end.status}. ${event.end.error ?? ""}`);
    if (!event.text) return undefined;
    if (event.kind === "text" && !who) return el("div", "answer", markdown(event.text));
    const labels: Record<string, string> = { text: "Report", reasoning: "Reasoning", input: "Note from z0g", restart: "The reply above was discarded" };
    return fold([el("span", "dim", who + (labels[event.kind] ?? event.kind))], el("div", "thought", event.text));
  }

  private call({ id, name, args }: Call, who: string): Child {
    const subject = [args?.["path"], args?.["command"], ...Object.values(args ?? {})].find((value) => typeof value === "string") ?? "";
    const lines = Object.entries(args ?? {}).map(([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
    const box = fold([el("b", "", who + (name ?? "")), el("span", "dim", " " + subject.slice(0, 200))], code(lines.join("\n")));
    this.waiting.set(who + id, box);
    return box;
  }

  private result(result: Result, who: string): Child {
    const box = this.waiting.get(who + result.call_id);
    if (!box) return fold([who + "Tool output"], code(result.text));
    if (result.failed) box.querySelector("b")?.after(el("span", "bad", result.denied ? " denied" : " failed"));
    box.append(code(result.text));
    return undefined;
  }

  private change({ path, before, after, diff, origin }: Change): Child {
    const all = (diff ?? "").replace(/\n$/, "").split("\n");
    const lines = all.slice(Math.max(0, all.findIndex((line) => line.startsWith("@@"))));
    const kinds: Record<string, string> = { "+": "added", "-": "removed", "@": "hunk" };
    const count = (mark: string): number => lines.filter((line) => line.startsWith(mark)).length;
    const box = fold(
      [!before ? "Created " : !after ? "Deleted " : "Changed ", el("b", "", path), el("span", "good", ` +${count("+")}`), el("span", "bad", ` −${count("-")}`)],
      diff ? code(lines.map((line) => el("span", kinds[line.charAt(0)] ?? "", line || " ")), "diff") : undefined,
      facts({
        Model: [origin.model, origin.harness, origin.privacy].filter(Boolean).join(" · "),
        Provider: origin.provider,
        Evidence: this.attached(origin.response_key),
        "SHA-256": after?.sha256,
      }),
    );
    box.open = lines.length <= 60;
    return box;
  }

  private attached(key = ""): string {
    const reply = this.evidence.replies?.[key];
    const quote = this.evidence.enclaves?.[reply?.enclave ?? ""]?.quote;
    const parts = [reply?.signature && "signature", quote && "TDX quote", reply?.exchange && "sealed reply"].filter(Boolean);
    return parts.length ? `${parts.join(", ")} (attached, not checked here)` : "none";
  }
}

function prompt({ text, attachments }: ChatEvent): Child {
  const names = attachments?.map(({ name }) => name).join(", ");
  return el("section", "prompt", el("h2", "", "Prompt"), el("p", "", text), names && el("p", "dim", "Attached: " + names));
}
