declare module "troupe-core/*.mjs" {
  const instantiate: import("./core").Instantiate;
  export default instantiate;
}
