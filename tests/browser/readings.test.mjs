// What guests say about themselves, and settings that are limited or conflict.
import assert from "node:assert/strict";
import { becomes, eventually, says, viewerTest } from "./viewer.mjs";

const count = (value) => value.toLocaleString("en-GB");
const paramsOf = async (machine) => (await machine("machine.get")).params;

viewerTest("every demo's numbers are shown, and its groups as bars to scale", async (viewer) => {
  const { page, daemon } = viewer;
  let groups = 0;
  for (const demo of (await daemon.call("demo.list")).demos) {
    const machine = await viewer.open({ demo: demo.name });
    const { readings: values } = await machine("stats.get");
    const numbers = demo.readings.filter(({ kind }) => kind === "number");
    const shown = () =>
      page
        .locator("[data-reading]")
        .evaluateAll((all) => Object.fromEntries(all.map((e) => [e.dataset.reading, e.innerText])));
    await becomes(
      shown,
      Object.fromEntries(numbers.map(({ name }) => [name, count(values[name])])),
    );

    for (const name of new Set(numbers.flatMap(({ group }) => group ?? []))) {
      const parts = numbers.filter(({ group }) => group === name);
      const sum = parts.reduce((total, part) => total + values[part.name], 0);
      const [bar, ...segments] = await page
        .getByRole("group", { name, exact: true })
        .locator(".bar, .bar span")
        .evaluateAll((all) => all.map((element) => element.getBoundingClientRect().width));
      parts.forEach((part, index) => {
        const expected = (bar * values[part.name]) / (part.capacity ?? sum);
        assert.ok(Math.abs(segments[index] - expected) < 1, `${part.name} is out of scale`);
      });
      groups++;
    }
    await viewer.fitsNarrowWindow();
  }
  assert.ok(groups > 0);
});

viewerTest("a warning is given in words, and marks the tile, while it holds", async (viewer) => {
  const { page } = viewer;
  const machine = await viewer.open({ demo: "fast-bobs", params: { margin: 0 } });
  const { readings, params } = await machine("demo.get");
  const trails = page.getByText(readings.find(({ name }) => name === "trails").description);
  await trails.waitFor();
  await page.getByRole("link", { name: "Machines" }).click();
  const mark = page.getByRole("img", { name: /^Trails/ });
  await mark.waitFor();
  await machine("demo.set", { params: { margin: params.properties.margin.default } });
  await machine("machine.step", { frames: 200 });
  await mark.waitFor({ state: "hidden" });
  await page.goBack();
  await viewer.showsCapture(machine);
  await page.locator(".params").waitFor();
  assert.equal(await trails.count(), 0);
});

viewerTest("the listing is of the guest's memory, and follows it", async (viewer) => {
  const machine = await viewer.open({ demo: "three-layer" });
  const listing = viewer.page.getByRole("group", { name: "Listing" });
  for (const code_line of [10, 150]) {
    await machine("demo.set", { params: { code_line } });
    await machine("machine.step", { frames: 40 });
    const { code_start: address, code_end: end } = (await machine("stats.get")).readings;
    const { data } = await machine("memory.read", { address, length: end - address });
    await eventually(async () => {
      const lines = (await listing.innerText()).split("\n");
      assert.equal(parseInt(lines[0].replace("/", ""), 16), address);
      const bytes = lines.map((line) =>
        line.slice(9, 20).repeat(/(\d+) times$/.exec(line)?.[1] ?? 1),
      );
      assert.deepEqual(
        Buffer.from(bytes.join("").replaceAll(" ", ""), "hex"),
        Buffer.from(data, "base64"),
      );
    });
  }
  assert.match(await listing.innerText(), /and \[\$\w\w\],y/);
});

viewerTest("only allowed values are offered, and a conflict offers its way out", async (viewer) => {
  const { page } = viewer;
  const machine = await viewer.open({ demo: "three-layer" }, 0);
  const demo = await machine("demo.get");
  const widths = page.getByRole("combobox", { name: "BG2 width" });
  await widths.selectOption("21");
  await becomes(async () => (await paramsOf(machine)).bg2_width, 21);
  const offered = await widths.locator("option").allTextContents();
  assert.deepEqual(offered.map(Number), demo.params.properties.bg2_width.enum);

  const before = await paramsOf(machine);
  const refusal = await machine("demo.set", { params: { animated_tiles: true } }).catch((e) => e);
  const animated = page.getByRole("checkbox", { name: "Animated tiles" });
  await animated.press("Space");
  assert.ok((await page.getByRole("alert").innerText()).includes(refusal.message));
  await becomes(() => animated.isChecked(), false);
  await viewer.tabTo(viewer.button("Also set Layers to 2"));
  await page.keyboard.press("Enter");
  await becomes(() => paramsOf(machine), { ...before, animated_tiles: true, layers: 2 });
  await becomes(() => animated.isChecked(), true);
  assert.equal(await page.getByRole("alert").count(), 0);
});

viewerTest("a setting that needs more memory offers a machine that has it", async (viewer) => {
  const { page, daemon } = viewer;
  await viewer.open({ demo: "maze", params: { strategy: "matrix" } }, 0);
  await page.getByRole("checkbox", { name: "Prepared matrices" }).click();
  await page.getByRole("button", { name: /^Start a new machine with .*1024 KiB/ }).click();
  await says(page.getByRole("heading", { level: 1 }), /^maze-2$/);
  const { chip_kb, params } = await daemon.call("machine.get", { machine: "maze-2" });
  assert.deepEqual([chip_kb, params.strategy, params.prepared_matrices], [1024, "matrix", true]);
});
