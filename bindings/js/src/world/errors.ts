/** Why a request failed. After `timeout` and `connectionLost`, it may have been carried out all the same. */
export type Status =
  | "timeout"
  | "notFound"
  | "authorityLost"
  | "permissionDenied"
  | "applicationError"
  | "internalError"
  | "connectionLost";

/** Why a connection ended. `closed` is the worker's own doing. */
export type Parting =
  | "connectionLost"
  | "shutdown"
  | "tooSlow"
  | "full"
  | "refused"
  | "kicked"
  | "replaced"
  | "badMessage"
  | "flooding"
  | "closed";

/** A world's refusal of a request or a connection. A value that does not fit the schema is a `TypeError`. */
export class WorldError extends Error {
  override readonly name = "WorldError";

  constructor(
    readonly code: Status | Parting,
    message: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
