import { Lexer, type MarkedToken, type Token } from "marked";
import { type Child, code, el } from "./dom.js";

/** Renders Markdown from its tokens. HTML stays text, and images are never loaded. */
export function markdown(text: string): Child[] {
  return nodes(Lexer.lex(text));
}

function nodes(tokens: Token[]): Child[] {
  return (tokens as MarkedToken[]).flatMap(node);
}

function node(token: MarkedToken): Child | Child[] {
  switch (token.type) {
    case "space":
      return [];
    case "paragraph":
      return el("p", "", nodes(token.tokens));
    case "heading":
      return el(token.depth < 3 ? "h3" : "h4", "", nodes(token.tokens));
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return el(token.type, "", nodes(token.tokens));
    case "br":
    case "hr":
      return el(token.type, "");
    case "code":
      return code(token.text);
    case "codespan":
      return el("code", "", token.text);
    case "list": {
      const list = el(token.ordered ? "ol" : "ul", "", token.items.map((item) => el("li", "", nodes(item.tokens))));
      if (token.start) list.setAttribute("start", String(token.start));
      return list;
    }
    case "table": {
      const head = el("tr", "", token.header.map((cell) => el("th", "", nodes(cell.tokens))));
      const rows = token.rows.map((row) => el("tr", "", row.map((cell) => el("td", "", nodes(cell.tokens)))));
      return el("div", "table", el("table", "", head, rows));
    }
    case "link":
      return link(token.href, nodes(token.tokens));
    case "image":
      return link(token.href, [`[image: ${token.text}]`]);
    case "text":
      return token.tokens ? nodes(token.tokens) : token.text;
    case "escape":
      return token.text;
    default:
      return token.raw;
  }
}

function link(href: string, label: Child[]): Child | Child[] {
  if (!/^https?:\/\//i.test(href)) return label;
  return Object.assign(el("a", "", label), { href, title: href, target: "_blank", rel: "noopener noreferrer nofollow" });
}
