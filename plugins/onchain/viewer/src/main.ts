import type { ChatEvent, Letter } from "./chat.js";
import { el, facts } from "./dom.js";
import { Transcript } from "./events.js";
import { type Link, Problem, download, open, parseLink } from "./open.js";

const batchSize = 100;

async function start(page: HTMLElement): Promise<void> {
  const link = parseLink(location);
  const listed = document.querySelector<HTMLMetaElement>('meta[name="gateways"]')?.content ?? "{}";
  const gateway = new Map(Object.entries(JSON.parse(listed) as Record<string, string>)).get(link.network);
  if (!gateway) {
    throw new Problem("This viewer does not know the link’s network", "Run “z0g viewer serve” with the sender’s network settings, or use “z0g pull”.");
  }
  const letter = await open(await download(gateway, link.root), link.key);
  const events = letter.chat.events ?? [];
  page.replaceChildren(header(letter, link, events));
  await showEvents(page, events);
  page.append(el("footer", "", "Decrypted in this browser; the key was sent nowhere. To go on with this chat or check its evidence, run ",
    el("code", "", "z0g pull 'LINK' --import"), " and then ", el("code", "", "z0g attest"), "."));
}

function header({ from, to, chat }: Letter, link: Link, events: ChatEvent[]): HTMLElement {
  const models = new Set(events.map((event) => (event.reply ?? event.change)?.origin.model).filter(Boolean));
  return el("header", "", el("p", "brand", "z0g · shared chat"), el("h1", "", chat.title || "Untitled chat"), facts({
    Started: new Date(chat.created).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
    Model: [...models].join(", "),
    From: el("span", "", from, el("span", "good", " ✓\u00a0signed")),
    To: to?.join(", "),
    Root: el("span", "", link.root, el("span", "good", " ✓\u00a0matches")),
  }));
}

// The browser lays out only the batches near the screen, and can paint after the first.
async function showEvents(page: HTMLElement, events: ChatEvent[]): Promise<void> {
  const transcript = new Transcript(events.findLast((event) => event.record?.name === "evidence")?.record?.data ?? {});
  for (let at = 0, rested = 0; at < events.length; at += batchSize) {
    page.append(el("div", "batch", events.slice(at, at + batchSize).map((event) => transcript.show(event))));
    if (performance.now() - rested > 50) {
      await new Promise((resume) => setTimeout(resume));
      rested = performance.now();
    }
  }
}

function explain(page: HTMLElement, error: unknown): void {
  const problem = error instanceof Problem ? error : new Problem("The chat is damaged", "It decrypts, but is not in z0g’s format. Ask the sender to share it again.");
  const alert = el("section", "", el("p", "brand", "z0g · shared chat"), el("h1", "", problem.title), el("p", "", problem.message));
  alert.role = "alert";
  page.replaceChildren(alert);
}

const page = document.querySelector("main");
if (page) start(page).catch((error: unknown) => explain(page, error));
addEventListener("hashchange", () => location.reload());
