import { Fragment, type ReactNode } from "react";
import type { Value } from "./operator";
import { More, mostRows } from "./parts";

type Member = [name: string, value: Value];

const longestText = 400;
const mostInLine = 4;

const isScalar = (value: Value): boolean => typeof value !== "object" || value === null;
const isEmptyList = (value: Value): boolean => Array.isArray(value) && value.length === 0;

function scalarText(value: Value): string {
  if (typeof value === "number" && !Number.isInteger(value)) return String(Number(value.toPrecision(7)));
  if (typeof value !== "string") return String(value);
  return value.length > longestText ? `"${value.slice(0, longestText)}…"` : `"${value}"`;
}

function itemOf(item: Value, index: number): Member {
  if (typeof item === "object" && item !== null && !Array.isArray(item)) {
    const { key, value, ...others } = item;
    const isEntry = key !== undefined && value !== undefined && Object.keys(others).length === 0;
    if (isEntry && isScalar(key)) return [`[${scalarText(key)}]`, value];
  }
  return [`[${index}]`, item];
}

/** Below the top, empty options, lists and maps that have siblings are left out: a query's constraint has ten. */
function membersOf(value: Value): Member[] {
  if (typeof value !== "object" || value === null) return [];
  if (Array.isArray(value)) return value.map(itemOf);
  const members = Object.entries(value);
  return members.length > 1 ? members.filter(([, member]) => !isEmptyList(member)) : members;
}

/** Undefined if it needs more than a line. */
function inLine(value: Value): ReactNode {
  if (isScalar(value))
    return <span title={typeof value === "number" ? String(value) : undefined}>{scalarText(value)}</span>;
  const members = membersOf(value);
  if (members.length === 0) return <span className="faint">{Array.isArray(value) ? "none" : "{}"}</span>;
  if (members.length > mostInLine || !members.every(([, member]) => isScalar(member))) return undefined;
  if (Array.isArray(value) && value.every(isScalar)) return value.map(scalarText).join(", ");
  return members.map(([name, member]) => (
    <Fragment key={name}>
      <span className="pair">
        <span className="faint">{name}</span> {inLine(member)}
      </span>{" "}
    </Fragment>
  ));
}

/** A chain of members that each hold just one other shares a line. */
function Branch({ name, value }: { name: string; value: Value }): ReactNode {
  const line = inLine(value);
  const members = membersOf(value);
  const [only] = members;
  if (line === undefined && only && members.length === 1) {
    const step = only[0] === "[0]" ? "" : only[0].startsWith("[") ? only[0] : ` › ${only[0]}`;
    return <Branch name={name + step} value={only[1]} />;
  }
  return (
    <li>
      <span className="muted">{name}</span>{" "}
      {line === undefined ? <Branches members={members} /> : <span>{line}</span>}
    </li>
  );
}

function Branches({ members }: { members: Member[] }): ReactNode {
  return (
    <ul>
      {members.slice(0, mostRows).map(([name, value], index) => (
        <Branch key={index} name={name} value={value} />
      ))}
      <More total={members.length} />
    </ul>
  );
}

/** A component's data, from its JSON form. */
export function ValueTree({ value }: { value: Value }): ReactNode {
  const members = Object.entries(value ?? {});
  return members.length > 0 && <Branches members={members} />;
}
