import { Fault } from "../core/diagnostic";

/** Who serves the page, as `site.json` says: `troupe studio`, or any web server. */
export type Site = { server: true; folder: string; open: string } | { server: false; examples: string[] };

export async function loadSite(): Promise<Site> {
  const response = await fetch("site.json");
  if (!response.ok) throw new Fault({ cause: `site.json could not be fetched (status ${response.status})` });
  return response.json();
}
