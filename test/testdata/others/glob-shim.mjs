// The conformance suite imports fs.globSync, which Node 20 lacks and its scenarios do not call.
import { register } from "node:module";

const fs = "data:text/javascript,export * from 'node:fs'; export { default } from 'node:fs'; export const globSync = undefined;";
const hook = `export const resolve = (name, context, next) => name === "fs" ? { url: ${JSON.stringify(fs)}, shortCircuit: true } : next(name, context);`;
register("data:text/javascript," + encodeURIComponent(hook));
