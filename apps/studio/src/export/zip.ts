import type { Bytes } from "../core/core";

export interface NamedBytes {
  name: string;
  bytes: Bytes;
}

const crcTable = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

function crc32(bytes: Bytes): number {
  return ~bytes.reduce((crc, byte) => (crcTable[(crc ^ byte) & 0xff] ?? 0) ^ (crc >>> 8), -1);
}

const u16 = (value: number): number[] => [value & 0xff, (value >>> 8) & 0xff];
const u32 = (value: number): number[] => [...u16(value), ...u16(value >>> 16)];

const signatures = { file: 0x04034b50, entry: 0x02014b50, end: 0x06054b50 };
const version = u16(20);
const hasUtf8Names = u16(0x800);
const isStored = u16(0);
/** The first instant that the format can hold, so that one export gives the same bytes as the next. */
const timeAndDate = [...u16(0), ...u16(0x21)];

/** A ZIP archive, with nothing compressed. */
export function zip(files: NamedBytes[]): Blob {
  const parts: Bytes[] = [];
  const directory: Bytes[] = [];
  let offset = 0;
  for (const { name, bytes } of files) {
    const path = new TextEncoder().encode(name);
    const size = u32(bytes.length);
    const shared = [
      version,
      hasUtf8Names,
      isStored,
      timeAndDate,
      u32(crc32(bytes)),
      size,
      size,
      u16(path.length),
      u16(0),
    ].flat();
    const header = Uint8Array.from([...u32(signatures.file), ...shared, ...path]);
    const noCommentOrAttributes = new Uint8Array(10);
    directory.push(
      Uint8Array.from([
        ...u32(signatures.entry),
        ...version,
        ...shared,
        ...noCommentOrAttributes,
        ...u32(offset),
        ...path,
      ]),
    );
    parts.push(header, bytes);
    offset += header.length + bytes.length;
  }
  const directorySize = directory.reduce((sum, entry) => sum + entry.length, 0);
  const count = u16(files.length);
  const end = [u32(signatures.end), u32(0), count, count, u32(directorySize), u32(offset), u16(0)].flat();
  return new Blob([...parts, ...directory, Uint8Array.from(end)], { type: "application/zip" });
}
