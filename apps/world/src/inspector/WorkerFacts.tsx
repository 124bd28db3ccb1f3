import { CircleIcon, CylinderIcon, SquareIcon } from "lucide-react";
import type { ReactNode } from "react";
import { age, coordinates, count, distance, frequency, size } from "./figures";
import { useInspector } from "./inspector";
import type { Shape, Worker } from "./operator";
import { Facts, Lag, More, mostRows } from "./parts";

const icons = { sphere: CircleIcon, cylinder: CylinderIcon, box: SquareIcon };

function described({ kind, reach }: Shape): string {
  const length = (metres: number | null, times: number): string =>
    metres === null ? "∞" : distance(metres * times);
  if (kind === "box") return `Box of ${reach.map((metres) => length(metres, 2)).join(" × ")}`;
  return `${kind === "sphere" ? "Sphere" : "Cylinder"} of radius ${length(reach[0], 1)}`;
}

function ShapeRow({ shape }: { shape: Shape }): ReactNode {
  const { camera } = useInspector();
  const Icon = icons[shape.kind];
  const [x, , z] = shape.center;
  return (
    <button
      type="button"
      className="row"
      title={`Centred on ${coordinates(...shape.center)}`}
      onClick={() => camera.change({ x, z })}
    >
      <Icon aria-hidden />
      <span className="grow">{described(shape)}</span>
      <span className="faint">{shape.interval_ms > 0 ? frequency(shape.interval_ms) : "Every tick"}</span>
    </button>
  );
}

export function WorkerFacts({ worker }: { worker: Worker }): ReactNode {
  return (
    <div className="scroll worker-facts">
      <Facts
        facts={{
          ...(worker.name && { Name: worker.name }),
          Type: worker.type,
          Address: worker.address,
          Online: age(worker.connected_ms),
          Lag: <Lag ms={worker.lag_ms} />,
          "Waiting to be sent": size(worker.queued_bytes),
          "Being merged": size(worker.held_bytes),
          "Entities in view": count(worker.entities_in_view),
          "Components it writes": count(worker.components_written),
        }}
      />
      <h3 className="heading">Attributes</h3>
      <ul className="chips">
        {[...new Set(worker.attributes)].map((attribute) => (
          <li key={attribute}>{attribute}</li>
        ))}
      </ul>
      <h3 className="heading">Query shapes</h3>
      {worker.shapes.slice(0, mostRows).map((shape, index) => (
        <ShapeRow key={index} shape={shape} />
      ))}
      <More total={worker.shapes.length} />
      {worker.shapes.length === 0 && <p className="more faint">None of its queries has a shape.</p>}
    </div>
  );
}
