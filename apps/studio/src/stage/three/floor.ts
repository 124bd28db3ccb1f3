import { Color, Mesh, PlaneGeometry, ShaderMaterial, Vector2, Vector3 } from "three";
import { themeColour } from "../../app/layout";

const dotSpacingMm = 24;

const vertexShader = `
varying vec2 place;
void main() {
  place = position.xy;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}`;

// A pool of light with dots in it, darkened where the robot's body keeps the sky from it.
const fragmentShader = `
uniform vec3 lit, dim;
uniform vec2 slid;
uniform vec3 robot;
varying vec2 place;
void main() {
  float pool = exp(-dot(place, place) / 45000.0);
  float fromDot = length(mod(place + slid + ${dotSpacingMm / 2}.0, ${dotSpacingMm}.0) - ${dotSpacingMm / 2}.0);
  float blur = fwidth(place.x) + fwidth(place.y);
  float dotted = (1.0 - smoothstep(0.9 - blur / 2.0, 0.9 + blur / 2.0, fromDot)) * min(1.0, 1.5 / blur);
  vec2 away = place - robot.xy;
  vec2 own = vec2(dot(away, vec2(cos(robot.z), sin(robot.z))), dot(away, vec2(-sin(robot.z), cos(robot.z))));
  float shade = exp(-length(max(abs(own) - vec2(27.0, 24.0), 0.0)) / 11.0);
  gl_FragColor = vec4(mix(dim, lit, pool) * (1.0 - 0.4 * dotted * pool) * (1.0 - 0.85 * shade), 1.0);
  #include <colorspace_fragment>
}`;

/** The robot's floor, in its own space: millimetres, with z up. */
export class Floor {
  readonly backdrop = new Color();
  private readonly lit = new Color();
  private readonly slid = new Vector2();
  private readonly robot = new Vector3();
  readonly mesh = new Mesh(
    new PlaneGeometry(1400, 1400),
    new ShaderMaterial({
      vertexShader,
      fragmentShader,
      depthWrite: false,
      uniforms: {
        lit: { value: this.lit },
        dim: { value: this.backdrop },
        slid: { value: this.slid },
        robot: { value: this.robot },
      },
    }),
  );

  takeTheme(): void {
    this.lit.set(themeColour("--stage-floor"));
    this.backdrop.set(themeColour("--stage-backdrop"));
  }

  /** `middle` is the place on the endless floor that lies at the origin. */
  slide([x, y]: [number, number], robot: Vector3, heading: number): void {
    this.slid.set(x % dotSpacingMm, y % dotSpacingMm);
    this.robot.set(robot.x, robot.y, heading);
  }
}
