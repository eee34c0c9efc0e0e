export { hasCardKeys } from "../card-shape.ts";
