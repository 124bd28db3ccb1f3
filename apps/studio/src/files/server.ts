import type { Bytes } from "../core/core";
import { type Diagnostic, Fault } from "../core/diagnostic";
import { Store } from "../ui/store";
import { bytesOf } from "./bytes";
import type { Folder, Listing, Stored, Version } from "./folder";
import { isPlainPath, urlOf } from "./paths";

export class ServerGone extends Fault {
  constructor() {
    super({
      cause: "the server has stopped",
      remedy: "run `troupe studio` again, and open the address that it prints",
    });
  }
}

const notFound = 404;
const changed = 412;

/** The `troupe studio` program. */
export class Server {
  /** As of the last request. */
  readonly isGone = new Store(false);

  /** Gives null for the status that is `expected`, and throws for any other failure. */
  async ask(route: string, init: RequestInit = {}, expected = notFound): Promise<Response | null> {
    const headers = { ...init.headers, "Troupe-Status": "in-header" };
    const response = await fetch(`api/${route}`, { ...init, headers }).catch(() => null);
    // A server that has been started again refuses the old token, and sends no such header.
    const status = Number(response?.headers.get("Troupe-Status") ?? response?.status ?? 0);
    this.isGone.set(!response || response.status === 403);
    if (!response || this.isGone.get()) throw new ServerGone();
    if (status === 200) return response;
    if (status === expected) return null;
    const text = await response.text();
    throw new Fault(
      text.startsWith("{") ? JSON.parse(text) : { cause: text.trim() || `the server answered ${status}` },
    );
  }

  async json<Value>(route: string): Promise<Value> {
    return (await this.need(route)).json();
  }

  async list(route: string): Promise<Listing> {
    const listing = await this.json<{ files: { path: string }[]; complete: boolean }>(route);
    return { paths: listing.files.map(({ path }) => path), isComplete: listing.complete };
  }

  /** For a format that the page's core lacks a library for. */
  async readScore(
    path: string,
    bytes: Bytes,
  ): Promise<{ format: string; score: string; report: Diagnostic[] }> {
    return (await this.convert("score", path, bytes)).json();
  }

  async decodeSound(path: string, bytes: Bytes): Promise<Bytes> {
    return bytesOf(await this.convert("sound", path, bytes));
  }

  private convert(route: string, path: string, bytes: Bytes): Promise<Response> {
    return this.need(`${route}?name=${encodeURIComponent(path)}`, {
      method: "POST",
      body: new Blob([bytes]),
    });
  }

  private async need(route: string, init?: RequestInit): Promise<Response> {
    const response = await this.ask(route, init);
    if (!response) throw new Fault({ cause: "the server is of another version than this page" });
    return response;
  }
}

/** A URL would lose its ".." steps before the server could refuse them. */
function routeTo(path: string): string {
  if (isPlainPath(path)) return `files/${urlOf(path)}`;
  throw new Fault({
    file: path,
    cause: "it lies outside the opened folder",
    remedy: "open a folder that holds it too",
  });
}

/** The folder that the server was started on. */
export class ServerFolder implements Folder {
  constructor(private readonly server: Server) {}

  list(): Promise<Listing> {
    return this.server.list("files/");
  }

  async read(path: string): Promise<Stored | null> {
    const response = await this.server.ask(routeTo(path));
    return response && { bytes: await bytesOf(response), version: response.headers.get("ETag") ?? "" };
  }

  async versionOf(path: string): Promise<Version> {
    return (await this.server.ask(routeTo(path), { method: "HEAD" }))?.headers.get("ETag") ?? null;
  }

  async write(path: string, bytes: Bytes, expected: Version): Promise<string | null> {
    const headers: HeadersInit = expected === null ? { "If-None-Match": "*" } : { "If-Match": expected };
    const response = await this.server.ask(
      routeTo(path),
      { method: "PUT", headers, body: new Blob([bytes]) },
      changed,
    );
    return response?.headers.get("ETag") ?? null;
  }
}
