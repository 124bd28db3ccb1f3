import {
  CircleDashedIcon,
  Grid2x2Icon,
  MapIcon,
  MinusIcon,
  PlusIcon,
  ScanIcon,
  UnplugIcon,
} from "lucide-react";
import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { Button } from "studio/ui/Button";
import { Empty } from "studio/ui/Empty";
import { captureAndFollow } from "studio/ui/follow";
import { useStore } from "studio/ui/store";
import { type Ground, gridStepM, groundAt, leftOf, topOf } from "./camera";
import { coordinates, count, distance } from "./figures";
import { type Inspector, useInspector } from "./inspector";
import type { Cluster, Mark } from "./operator";
import { paintMap, type Scene } from "./paint";
import { typeTitle } from "./parts";
import { nodeTitle, shardOf, squareAt } from "./shards";

const pickingPx = 10;
const keyStepPx = 60;
const zoomStep = 1.5;
const wheelPxPerDoubling = 300;
const wheelPxPerLine = 30;

function markNear({ legend, camera }: Inspector, at: Ground): Mark | undefined {
  let nearest: Mark | undefined;
  let least = (pickingPx / camera.sight.get().pxPerM) ** 2;
  for (const { isShown, marks } of legend.groups.get())
    for (const mark of isShown ? marks : []) {
      const squared = (mark.x - at.x) ** 2 + (mark.z - at.z) ** 2;
      if (squared <= least) [nearest, least] = [mark, squared];
    }
  return nearest;
}

function sceneOf(inspector: Inspector, hovered: Mark | undefined): Scene {
  const { watch, legend, camera, showsAllQueries } = inspector;
  const selection = watch.selection.get();
  const overview = watch.overview.get();
  const workers = overview?.workers ?? [];
  const worker = workers.find(({ id }) => selection?.kind === "worker" && id === selection.id);
  return {
    sight: camera.sight.get(),
    groups: legend.groups.get(),
    queries: workers
      .filter((each) => each === worker || showsAllQueries.get())
      .map((each) => ({
        shapes: each.shapes,
        colour: legend.colourOf("mover", each.id),
        isSelected: each === worker,
      })),
    cluster: inspector.showsShards.get() ? overview?.cluster : undefined,
    selected: inspector.selectedMark(),
    hovered,
    mover: overview?.entities.find(({ mover }) => mover === worker?.id)?.mover,
  };
}

function describePlace({ x, z }: Ground, cluster?: Cluster): string {
  const place = `x ${coordinates(x)}, z ${coordinates(z)}`;
  if (!cluster) return place;
  const { index, node, load } = shardOf(cluster, squareAt(cluster, x), squareAt(cluster, z));
  return `${place} · Shard ${index}, load ${count(load)} · ${nodeTitle(node)}`;
}

function press(inspector: Inspector, event: KeyboardEvent): void {
  const { camera, watch } = inspector;
  const actions: Record<string, () => void> = {
    ArrowLeft: () => camera.pan(-keyStepPx, 0),
    ArrowRight: () => camera.pan(keyStepPx, 0),
    ArrowUp: () => camera.pan(0, -keyStepPx),
    ArrowDown: () => camera.pan(0, keyStepPx),
    "+": () => camera.zoom(zoomStep),
    "=": () => camera.zoom(zoomStep),
    "-": () => camera.zoom(1 / zoomStep),
    f: () => inspector.fitMap(),
    Escape: () => watch.select(null),
  };
  if (!event.ctrlKey && !event.metaKey && !event.altKey) actions[event.key]?.();
}

/** Keeps the camera the size of the canvas, and gives it the wheel. Returns what ends that. */
function attach({ camera }: Inspector, canvas: HTMLCanvasElement): () => void {
  const resize = (): void => camera.change({ width: canvas.clientWidth, height: canvas.clientHeight });
  const zoom = (event: WheelEvent): void => {
    event.preventDefault();
    const px = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : wheelPxPerLine);
    camera.zoom(2 ** (-px / wheelPxPerDoubling), groundAt(camera.sight.get(), event.offsetX, event.offsetY));
  };
  const sizes = new ResizeObserver(resize);
  sizes.observe(canvas);
  canvas.addEventListener("wheel", zoom, { passive: false });
  resize();
  return () => {
    sizes.disconnect();
    canvas.removeEventListener("wheel", zoom);
  };
}

function MapTools({ hasShards }: { hasShards: boolean }): ReactNode {
  const inspector = useInspector();
  const { camera, showsAllQueries, showsShards } = inspector;
  const areShardsShown = useStore(showsShards);
  const showsAll = useStore(showsAllQueries);
  return (
    <div className="map-tools tools">
      {hasShards && (
        <Button
          icon={Grid2x2Icon}
          label="Show the shards"
          pressed={areShardsShown}
          onClick={() => showsShards.set(!areShardsShown)}
        />
      )}
      <Button
        icon={CircleDashedIcon}
        label="Show every worker’s queries"
        pressed={showsAll}
        onClick={() => showsAllQueries.set(!showsAll)}
      />
      <span className="divider" />
      <Button icon={MinusIcon} label="Zoom out" chord="-" onClick={() => camera.zoom(1 / zoomStep)} />
      <Button icon={PlusIcon} label="Zoom in" chord="+" onClick={() => camera.zoom(zoomStep)} />
      <Button icon={ScanIcon} label="Fit" chord="F" onClick={() => inspector.fitMap()} />
    </div>
  );
}

export function MapPanel(): ReactNode {
  const inspector = useInspector();
  const { watch, legend, camera } = inspector;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [pointer, setPointer] = useState<[left: number, top: number] | null>(null);
  const sight = useStore(camera.sight);
  const trouble = useStore(watch.trouble);
  const { entities, cluster } = useStore(watch.overview) ?? {};
  const isEmpty = entities?.length === 0;
  useStore(legend.groups);
  useStore(watch.selection);
  useStore(inspector.showsAllQueries);
  useStore(inspector.showsShards);
  useStore(inspector.theme);
  const pointed = pointer && groundAt(sight, ...pointer);
  const hovered = pointed ? markNear(inspector, pointed) : undefined;

  useLayoutEffect(() => (canvas.current ? attach(inspector, canvas.current) : undefined), [inspector]);
  const hasBeenFitted = useRef(false);
  useLayoutEffect(() => {
    if (!isEmpty || !hasBeenFitted.current) inspector.fitMap();
    hasBeenFitted.current = true;
  }, [inspector, isEmpty]);
  const frame = useRef(0);
  useEffect(() => {
    cancelAnimationFrame(frame.current);
    frame.current = requestAnimationFrame(
      () => canvas.current && paintMap(canvas.current, sceneOf(inspector, hovered)),
    );
  });

  const grab = (down: PointerEvent): void => {
    if (down.button > 1) return;
    const clicked = markNear(inspector, groundAt(sight, down.nativeEvent.offsetX, down.nativeEvent.offsetY));
    let isDrag = false;
    captureAndFollow(down, {
      move([right, lower]) {
        isDrag = true;
        camera.pan(-right, -lower, sight);
      },
      end: () => isDrag || watch.select(clicked ? { kind: "entity", id: clicked.id } : null),
    });
  };

  const stepM = gridStepM(sight);
  return (
    <section className="map" aria-label="Map">
      <canvas
        ref={canvas}
        tabIndex={0}
        className={hovered && "over-entity"}
        aria-label="The world from above. The arrow keys move it."
        onPointerDown={grab}
        onPointerMove={({ nativeEvent }) => setPointer([nativeEvent.offsetX, nativeEvent.offsetY])}
        onPointerLeave={() => setPointer(null)}
        onKeyDown={(event) => press(inspector, event)}
      />
      {isEmpty && (
        <Empty icon={MapIcon} title={`This ${cluster ? "node" : "world"} has no entities`}>
          {cluster
            ? "It has those in its own shards, and those that its workers see."
            : "They appear here as workers create them."}
        </Empty>
      )}
      {hovered && (
        <div
          className="map-tip"
          role="tooltip"
          style={{ left: leftOf(sight, hovered.x), top: topOf(sight, hovered.z) }}
        >
          {typeTitle(hovered.type)} <span className="faint">#{hovered.id}</span>
        </div>
      )}
      {trouble && (
        <div className="map-trouble tools" role="alert">
          <UnplugIcon aria-hidden />
          This is the last that was seen: {trouble}.
        </div>
      )}
      <MapTools hasShards={cluster !== undefined} />
      <div className="map-scale">
        <span style={{ width: stepM * sight.pxPerM }}>{distance(stepM)}</span>
        {pointed && <output aria-live="off">{describePlace(pointed, cluster)}</output>}
      </div>
    </section>
  );
}
