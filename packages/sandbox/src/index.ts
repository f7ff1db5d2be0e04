export type { Block } from "./block.js";
