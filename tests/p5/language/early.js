var said = [];
function say(...values) {
  said.push(values.map((value) => (typeof value === "bigint" ? `${value}n` : value)));
}
const usesLater = () => ({ Later, made: new Later().name, scale });
let counter = 0;
class Early {}
window.Early = Early;
(function () {
  this.fromSloppyThis = 1;
})();
implicit = "implicit";
Object.defineProperty(window, "forGood", { value: (window.forGood ?? 0) + 1 });
Array.prototype.added = (Array.prototype.added ?? 0) + 1;
