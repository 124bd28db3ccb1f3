import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const scratch = mkdtempSync(join(tmpdir(), "troupe-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A WAV file of speech. */
export const line = join(scratch, "line.wav");
execFileSync("flite", ["-voice", "slt", "-t", "Mama, papa, may we bake a big apple pie?", "-o", line]);

/** Answers the question about a dropped or recorded file, and waits for the result. */
export async function add(page, choice) {
  const dialog = page.getByRole("dialog", { name: /^Add / });
  await dialog.getByRole("radio", { name: choice }).click();
  await dialog.getByRole("button", { name: "Add", exact: true }).click();
  await dialog.waitFor({ state: "detached" });
}

export const trackNames = (timeline) => timeline.tracks.map(({ name }) => name);

/**
 * No audio worklet loads under Playwright 1.55.1 (its issue 37592), so this runs the page's own processor on the main
 * thread instead. The microphone and the audio graph are real.
 */
export function mockWorklets(page) {
  return page.evaluate(() => {
    const processors = new Map();
    window.registerProcessor = (name, Processor) => processors.set(name, Processor);
    window.AudioWorkletProcessor = class {
      channel = new MessageChannel();
      port = this.channel.port1;
    };
    AudioWorklet.prototype.addModule = (url) => import(url);
    window.AudioWorkletNode = new Proxy(AudioWorkletNode, {
      construct(_, [context, name]) {
        const processor = new (processors.get(name))();
        const node = context.createScriptProcessor(4096, 1, 1);
        node.onaudioprocess = ({ inputBuffer }) => processor.process([[inputBuffer.getChannelData(0)]]);
        node.connect(context.destination);
        return Object.assign(node, { port: processor.channel.port2 });
      },
    });
  });
}
