// Reads what document.py's `pack` wrote.

async function unpack(id) {
  const bytes = Uint8Array.from(atob(document.getElementById(id).textContent), (char) => char.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

let unpackedData;

function batchData() {
  return (unpackedData ??= unpack("packed-data").then(JSON.parse));
}

