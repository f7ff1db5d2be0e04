export { codex } from "./adapter.js";
