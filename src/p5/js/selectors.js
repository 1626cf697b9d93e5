// CSS selectors, as far as sketches use them.

/** @import { Node } from "./nodes.js" */
import { isOld } from "./host.js";

const PARTS = isOld ? /[#.]?[^#.]+/g : /\[[^\]]*\]|[#.:]?[^#.:[]+/g;

/** @type {(node: Node, part: string) => boolean} */
function is(node, part) {
  if (part[0] === "#") return node.id === part.slice(1);
  if (part[0] === ".") return node.classList.contains(part.slice(1));
  const [, name, value] = (!isOld && part.match(/^\[([\w-]+)(?:=["']?(.*?)["']?)?\]$/)) || [];
  if (name) return value === undefined ? node.getAttribute(name) !== null : node.getAttribute(name) === value;
  if (!isOld && part === ":checked") return Boolean(Reflect.get(node, "checked") ?? node.hasAttribute("checked"));
  return node.tagName === part.toUpperCase() || (!isOld && part === "*");
}

/** @type {(node: Node, step: string) => boolean} */
export const matches = (node, step) => step.match(PARTS)?.every((part) => is(node, part)) ?? false;

/**
 * Tags, ids, classes and attributes, one within another or with commas between.
 * @type {(root: Node, selector: string) => Node[]}
 */
export function select(root, selector) {
  /** @type {(nodes: Node[], step: string) => Node[]} */
  const within = (nodes, step) =>
    nodes.flatMap((node) => [...node._descendants()]).filter((node) => matches(node, step));
  const along = (/** @type {string} */ path) =>
    path
      .trim()
      .split(/[\s>]+/)
      .reduce(within, [root]);
  return [...new Set(selector.split(",").flatMap(along))];
}
