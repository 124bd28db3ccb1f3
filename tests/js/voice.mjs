import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { scratch } from "../studio/page/scratch.mjs";

/** `text` in a synthetic voice. */
export function spoken(text, rateHz) {
  const file = join(scratch, "spoken.wav");
  execFileSync("flite", ["-voice", "slt", "-t", text, "-o", file]);
  const decoding = ["-nostdin", "-loglevel", "error", "-i", file, "-ar", `${rateHz}`, "-f", "s16le", "-"];
  return new Int16Array(new Uint8Array(execFileSync("ffmpeg", decoding)).buffer);
}

export const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
