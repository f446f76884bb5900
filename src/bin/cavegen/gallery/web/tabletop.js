// Makes one map's Universal VTT file and saves it. Its picture would be most of a site's size, so the site keeps it as
// vectors. This is a script because a page that is opened from disk may not fetch a file.
(async () => {
  // Gzip, in base64. The gallery fills it in.
  const PACKED = "";
  const button = /** @type {HTMLButtonElement} */ (document.querySelector("#tabletop"));
  const status = /** @type {HTMLElement} */ (button.querySelector("small"));
  status.textContent = "Drawing…";
  try {
    const bytes = new Blob([Uint8Array.from(atob(PACKED), (letter) => letter.charCodeAt(0))]);
    const { name, vtt, svg } = await new Response(bytes.stream().pipeThrough(new DecompressionStream("gzip"))).json();
    const file = new Blob([JSON.stringify({ ...vtt, image: await png(svg, vtt.resolution) })]);
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
    status.textContent = `${(file.size / 1e6).toFixed(1)} MB`;
  } catch {
    status.textContent = "This browser cannot draw it";
  }
  button.disabled = false;

  /**
   * The picture in base64.
   * @param {string} svg
   * @param {{map_size: {x: number, y: number}, pixels_per_grid: number}} resolution
   */
  async function png(svg, { map_size: cells, pixels_per_grid: perCell }) {
    const picture = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })) });
    await picture.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width: cells.x * perCell, height: cells.y * perCell });
    canvas.getContext("2d", { alpha: false })?.drawImage(picture, 0, 0, canvas.width, canvas.height);
    // A phone may give an empty picture in place of one so large.
    const data = canvas.toDataURL().split(",")[1];
    if (!data) throw new RangeError("the picture is too large");
    return data;
  }
})();
