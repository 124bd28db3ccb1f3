import type { Studio } from "../../app/studio";
import { roundTo, signed, spell } from "../axis";
import { boxDrag, editDrag } from "../drags";
import type { Drag, Grip, Pointer } from "../gestures";
import { type Dot, type Drawing, type Handle, valueAt } from "./traces";

const reachPx = 8;

function nearest<Thing>(things: Thing[], distanceOf: (thing: Thing) => number): Thing | undefined {
  let best: Thing | undefined;
  let least = reachPx;
  for (const thing of things) {
    const distance = distanceOf(thing);
    if (distance <= least) [best, least] = [thing, distance];
  }
  return best;
}

/** Shift holds it to time or to value, whichever has moved further. */
function pointDrag(studio: Studio, dot: Dot, down: Pointer): Drag {
  const { curves } = studio.view;
  const { axis, values } = curves;
  const held = curves.ask<{ time_ms: number; value: number }>("graph.point", dot);
  const snap = studio.view.snap("selection");
  const [downMs, downValue] = [axis.ms(down.x), values.value(down.y)];
  const drag = editDrag(studio, "move keys", (pointer) => {
    const across = Math.abs(pointer.x - axis.x(downMs));
    const up = Math.abs(pointer.y - values.toY(downValue));
    const timeMs = snap.time(held.time_ms + axis.ms(pointer.x) - downMs, pointer);
    const by_ms = across < 3 || (pointer.shift && up > across) ? 0 : timeMs - held.time_ms;
    const by_value =
      pointer.shift && up <= across ? 0 : roundTo(values.value(pointer.y) - downValue, values.perPx);
    const text = `${spell(held.time_ms + by_ms)} ms, ${spell(held.value + by_value)} (${signed(by_value)})`;
    return { edit: { type: "move_points", ...curves.channels.scope, by_ms, by_value }, text };
  });
  return { ...drag, scrolls: { across: true, down: true } };
}

function dotGrip(studio: Studio, dot: Dot): Grip {
  const { curves } = studio.view;
  return {
    cursor: "move",
    press(down) {
      const select = (): void => curves.select(dot, down.mod || down.shift);
      if (!dot.isSelected) select();
      return { ...pointDrag(studio, dot, down), click: () => dot.isSelected && select() };
    },
    menu() {
      if (!dot.isSelected) curves.select(dot, false);
      return [];
    },
  };
}

function handleGrip(studio: Studio, { line, index, side }: Handle): Grip {
  const { axis, values, channels } = studio.view.curves;
  const propose = ({ x, y }: Pointer) => ({
    edit: {
      type: "move_handle",
      ...channels.scope,
      line,
      index,
      side,
      time_ms: axis.ms(x),
      value: values.value(y),
    } as const,
    text: "Bézier easing",
  });
  return { cursor: "crosshair", press: () => editDrag(studio, "change easing", propose) };
}

/** `line` is the one under the pointer, if any is. */
function emptyGrip(studio: Studio, line: number | undefined): Grip {
  const { view } = studio;
  const { curves } = view;
  const { axis, values } = curves;
  // On a line a key keeps its shape, and anywhere else it goes where the pointer is.
  const add = (pointer: Pointer): void => {
    const value = line === undefined ? roundTo(values.value(pointer.y), values.perPx) : undefined;
    curves.addAt(view.snap().at(pointer), line, value);
  };
  return {
    press(down) {
      const adds = down.mod || down.shift;
      const [fromMs, fromValue] = [axis.ms(down.x), values.value(down.y)];
      return boxDrag(studio, {
        anchor: () => ({ x: axis.x(fromMs), y: values.toY(fromValue) }),
        begin: () => curves.ask("graph.begin_box"),
        select: (left, top, right, bottom) =>
          curves.ask("graph.select_box", {
            start_ms: axis.ms(left),
            end_ms: axis.ms(right),
            least: values.value(bottom),
            greatest: values.value(top),
            adds,
          }),
        cancel: () => curves.ask("graph.cancel_box"),
        click() {
          if (!adds) curves.selectNone();
          if (line !== undefined) curves.activate(line);
        },
      });
    },
    doubleClick: add,
    menu: (pointer) => [{ label: "Add a key here", run: () => add(pointer) }],
  };
}

export function gripIn(studio: Studio, { traces, handles }: Drawing, { x, y }: Pointer): Grip {
  const { axis, values, channels } = studio.view.curves;
  const { toY } = values;
  const active = channels.activeIndex;
  // Where lines cross, what is selected comes first, and then the active line.
  const favour = (dot: Dot): number => (dot.isSelected ? 0.2 : 0) + (dot.line === active ? 0.1 : 0);
  const dotDistance = (dot: Dot): number => Math.hypot(dot.x - x, toY(dot.value) - y) - favour(dot);
  const handleDistance = (handle: Handle): number =>
    Math.hypot(axis.x(handle.time_ms) - x, toY(handle.value) - y);
  const dot = nearest(
    traces.flatMap(({ dots }) => dots),
    dotDistance,
  );
  const handle = nearest(handles, handleDistance);
  if (handle && (!dot || handleDistance(handle) < dotDistance(dot))) return handleGrip(studio, handle);
  if (dot) return dotGrip(studio, dot);
  const trace = nearest(traces, (each) => Math.abs(toY(valueAt(each, x)) - y));
  return emptyGrip(studio, trace && traces.indexOf(trace));
}
