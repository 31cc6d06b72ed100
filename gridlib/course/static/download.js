// "Download my work": every file in the browser, as one ZIP.

async function* filesIn(contents, folder) {
  for (const { type, path } of (await contents.get(folder, { content: true })).content) {
    if (type === "directory") yield* filesIn(contents, path);
    else yield [path, await fetch(await contents.getDownloadUrl(path))];
  }
}

// A browser cannot write ZIP, but its gzip has the same packed bytes, checksum and size.
async function zip(files) {
  const [u16, u32] = [Uint16Array, Uint32Array].map((Kind) => (...numbers) => new Kind(numbers));
  let [entries, index, count] = [new Blob(), new Blob(), 0];
  for await (const [path, file] of files) {
    const gzip = await new Response(file.body.pipeThrough(new CompressionStream("gzip"))).blob();
    const [packed, checksum, size] = [gzip.slice(10, -8), gzip.slice(-8, -4), gzip.slice(-4)];
    const name = new Blob([path]);
    const format = u16(20, 0x800, 8, 0, 0x21); // ZIP 2.0, UTF-8 names, deflated, no date
    const about = [format, checksum, u32(packed.size), size, u16(name.size, 0)];
    index = new Blob([index, "PK\x01\x02", u16(20), ...about, u16(0, 0, 0), u32(0, entries.size), name]);
    entries = new Blob([entries, "PK\x03\x04", ...about, name, packed]);
    count += 1;
  }
  return new Blob([entries, index, "PK\x05\x06", u16(0, 0, count, count), u32(index.size, entries.size), u16(0)]);
}

export async function download(app) {
  await Promise.all([...app.shell.widgets("main")].map(({ context }) => context?.model.dirty && context.save()));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await zip(filesIn(app.serviceManager.contents, "")));
  link.download = "life-and-go.zip";
  link.click();
}
