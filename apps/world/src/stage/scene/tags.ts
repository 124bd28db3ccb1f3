import { type Camera, MathUtils, Vector3 } from "three";
import type { Figure } from "./figure";
import { Guest } from "./guest";

const guestReachM = 30;
const performerReachM = 12;
const fadeM = 2;

/** The names over the figures' heads, as text on the page. */
export class Tags {
  readonly element = Object.assign(document.createElement("div"), { className: "tags" });
  private tags = new Map<Figure, HTMLElement>();

  show(figures: Figure[], camera: Camera): void {
    const shown = new Map<Figure, HTMLElement>();
    for (const figure of figures) {
      const text = figure.fault
        ? `${figure.name || "This one"} cannot be shown: ${figure.fault}`
        : figure.name;
      const place = new Vector3(0, (figure.look?.heightM ?? 0.8) + 0.14, 0).add(figure.root.position);
      const isGuest = figure instanceof Guest;
      const spareM = (isGuest ? guestReachM : performerReachM) - place.distanceTo(camera.position);
      if (!text || !(figure.look || figure.fault) || spareM <= 0 || Math.abs(place.project(camera).z) > 1)
        continue;
      const tag = this.tags.get(figure) ?? this.element.appendChild(document.createElement("bdi"));
      if (tag.textContent !== text) tag.textContent = text;
      tag.className = figure.fault ? "faulty" : isGuest ? "guest" : "performer";
      tag.classList.toggle("speaking", isGuest && figure.isSpeaking);
      tag.style.translate = `${50 * (1 + place.x)}cqw ${50 * (1 - place.y)}cqh`;
      tag.style.opacity = String(MathUtils.clamp(spareM / fadeM, 0, 1));
      shown.set(figure, tag);
    }
    for (const [figure, tag] of this.tags) if (!shown.has(figure)) tag.remove();
    this.tags = shown;
  }
}
