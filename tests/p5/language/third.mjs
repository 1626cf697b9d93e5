export const waited = await Promise.resolve("waited");
export default function () {
  return "nameless";
}
