export {
  type ImportedKeys,
  type ImportedSettings,
  type ImportOptions,
  importClaudeSettings,
} from "./import-settings.js";
export {
  readTranscripts,
  type TranscriptCall,
  type TranscriptOptions,
  type TranscriptProgress,
} from "./read-transcripts.js";
export type { ImportedRule } from "./translation.js";
