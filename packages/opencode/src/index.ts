export { openCode } from "./adapter.js";
