import type { ReactNode } from "react";

export function VoiceButtons(): ReactNode {
  return null;
}
