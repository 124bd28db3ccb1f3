import { useEffect, useState } from "react";
import { type Studio, useStudio } from "../app/studio";
import { Backstage } from "../backstage/backstage";
import { type Diagnostic, diagnosticOf } from "../core/diagnostic";
import type { NamedBytes } from "./zip";

export interface Wish {
  extension: string;
  all: boolean;
  /** As typed. The core judges it. */
  until_ms: number | string | null;
}

export interface Made {
  files: NamedBytes[];
  /** The name of the character that performs in it. */
  performer: string | null;
  report: Diagnostic[];
}

interface Listed {
  files: { name: string; size: number }[];
  performer: string | null;
}

async function make({ files }: Studio, backstage: Backstage, wish: Wish): Promise<Made> {
  await backstage.catchUp();
  const args = { ...wish, path: files.path.get(), source: files.score.source.get() };
  const { value, bytes, report } = await backstage.request<Listed>("exporting.run", args);
  let end = 0;
  const made = value.files.map(({ name, size }) => {
    end += size;
    return { name, bytes: bytes.subarray(end - size, end) };
  });
  return { files: made, performer: value.performer, report };
}

/** Makes the export backstage, and again whenever the wish changes. Null while that goes on. */
export function useExport(wish: Wish): Made | null {
  const studio = useStudio();
  const [backstage] = useState(() => new Backstage(studio));
  const [last, setLast] = useState<{ wish: Wish; made: Made } | null>(null);
  useEffect(() => () => backstage.stop(), [backstage]);
  useEffect(() => {
    let isWanted = true;
    void make(studio, backstage, wish)
      .catch((error: unknown): Made => ({ files: [], performer: null, report: [diagnosticOf(error)] }))
      .then((made) => isWanted && setLast({ wish, made }));
    return () => {
      isWanted = false;
      if (backstage.isBusy) backstage.stop();
    };
  }, [studio, backstage, wish]);
  return last?.wish === wish ? last.made : null;
}
