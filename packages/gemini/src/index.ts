export { geminiCli } from "./adapter.js";
