// The build gives the studio's microphone this address for its worklet. It is of a copy in memory, since the node that
// served the page may be gone by the time that its guest first talks.

import served from "studio/voice/capture.worklet.ts?worker&url";

let url = served;

async function keep(): Promise<void> {
  const response = await fetch(served);
  if (response.ok) url = URL.createObjectURL(await response.blob());
}

keep().catch(() => {}); // The microphone then asks the node itself, and tells of a failure.

export { url as default };
