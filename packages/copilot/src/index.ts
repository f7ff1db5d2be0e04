export { copilot } from "./adapter.js";
