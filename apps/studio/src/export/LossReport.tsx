import { CircleCheckIcon, DownloadIcon, FileIcon, LoaderIcon } from "lucide-react";
import type { ReactNode } from "react";
import { download } from "../files/bytes";
import { countOf, tally } from "../problems/tally";
import { Button } from "../ui/Button";
import { DiagnosticLine } from "../ui/DiagnosticLine";
import { Empty } from "../ui/Empty";
import type { Made } from "./useExport";

const mostListed = 300;
const gravestFirst = ["error", "warning", "note"];

function sizeOf(bytes: number): string {
  if (bytes < 1000) return `${bytes} bytes`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function verdictOn({ files, report }: Made): string {
  if (files.length === 0) return "It cannot be exported this way";
  if (countOf(report, "error") > 0) return "Part of it is left out";
  return countOf(report, "warning") > 0 ? "What this format loses" : "Loss report";
}

/** What an export loses, and then what it makes. */
export function LossReport({ made }: { made: Made | null }): ReactNode {
  const report = [...(made?.report ?? [])].sort(
    (a, b) => gravestFirst.indexOf(a.severity) - gravestFirst.indexOf(b.severity),
  );
  return (
    <>
      <section className="export-report" aria-label="Loss report" aria-busy={!made}>
        <header className="tools">
          <strong className="grow">{made ? verdictOn(made) : "Loss report"}</strong>
          <span className="faint">{tally(report)}</span>
        </header>
        {!made && <Empty icon={LoaderIcon} title="Working out what is lost" />}
        {made && report.length === 0 && <Empty icon={CircleCheckIcon} title="Nothing is lost" />}
        {report.length > 0 && (
          <div className="scroll">
            {report.slice(0, mostListed).map((item, index) => (
              <DiagnosticLine key={index} item={item} />
            ))}
            {report.length > mostListed && <p className="empty">And {report.length - mostListed} more.</p>}
          </div>
        )}
      </section>
      <ul className="export-files" aria-label="Files">
        {made?.files.map(({ name, bytes }) => (
          <li key={name} className="tools">
            <FileIcon aria-hidden />
            <span className="grow">{name}</span>
            <span className="faint">
              {made.performer && `performed by ${made.performer}, `}
              {sizeOf(bytes.length)}
            </span>
            {made.files.length > 1 && (
              <Button icon={DownloadIcon} label={`Get only ${name}`} onClick={() => download(name, bytes)} />
            )}
          </li>
        ))}
      </ul>
    </>
  );
}
