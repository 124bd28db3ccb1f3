import type { Studio } from "../app/studio";
import { scaleOf, tickRowPx } from "./bar/scale";
import type { Brush } from "./brush";

/** The ground and its grid, under any sheet. */
export function paintGround(brush: Brush, { view }: Studio): void {
  const { axis } = view.sheet;
  const { width, height } = brush;
  brush.ink("--sunken").fillRect(0, 0, width, height);
  const { frameMs, usesFrames } = view.snapping;
  if (usesFrames && frameMs / axis.msPerPx >= 8) {
    brush.ink("--line", 0.4);
    for (let frame = Math.max(0, Math.ceil(axis.fromMs / frameMs)); axis.x(frame * frameMs) < width; frame++)
      brush.upright(axis.x(frame * frameMs), 0, height);
  }
  brush.ink("--line", 0.8);
  for (const ms of scaleOf(axis).times) brush.upright(axis.x(ms), 0, height);
}

/** What will not be played is shaded, and the cursor lies over all. */
export function paintOverlay(brush: Brush, { view, transport }: Studio): void {
  const { axis, showsTimeline } = view.sheet;
  const { width, height } = brush;
  const top = view.barHeight.get();
  if (showsTimeline) {
    const zero = Math.max(0, axis.x(0));
    const starts = brush.xOf(axis, transport.startsAtMs.get());
    if (starts > zero) {
      brush.ink("--faint", 0.25).fillRect(zero, top, starts - zero, height);
      brush.ink("--faint");
      brush.upright(starts, top, height);
    }
    const endMs = view.bar.contents.end_ms;
    if (endMs !== null) {
      const end = brush.xOf(axis, endMs);
      brush.ink("--ground", 0.45).fillRect(end, top, width + 100, height);
      brush.ink("--muted");
      brush.upright(end, 0, height);
    }
  }
  const x = Math.round(brush.xOf(axis, transport.cursor.get().written_ms)) + 0.5;
  const context = brush.ink("--accent");
  context.beginPath();
  brush.triangle(x - 6, tickRowPx - 9, x + 6, tickRowPx - 9, x, tickRowPx);
  context.fill();
  context.fillRect(x - 0.5, tickRowPx - 1, 1, height);
}
