// Buttons that each make a file and save it.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useJob } from "./jobs";
import type { FileKind, Request } from "./protocol";
import { files } from "./queue";
import { Working, sentence, svgAddress } from "./widgets";

export interface Offer {
  kind: FileKind;
  label: string;
  name: string;
  isDisabled?: boolean;
}

/** The longer side of a PNG, in pixels. */
const PNG_SIDE = 2000;

/** The browser makes the PNG, which spares the module a rasteriser and a font. */
async function toPng(svg: Uint8Array): Promise<Blob> {
  const image = Object.assign(new Image(), { src: svgAddress(new TextDecoder().decode(svg)) });
  await image.decode();
  const scale = PNG_SIDE / Math.max(image.width, image.height);
  const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

async function save(bytes: Uint8Array<ArrayBuffer>, name: string): Promise<void> {
  const file = name.endsWith(".png") ? await toPng(bytes) : new Blob([bytes], { type: "application/octet-stream" });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function Downloads({
  offers,
  about,
}: {
  offers: Offer[];
  about: Omit<Request<"download">, "kind">;
}): JSX.Element {
  const job = useJob(files);
  const [failure, setFailure] = useState<string>();
  function download(kind: FileKind, name: string): void {
    setFailure(undefined);
    job.run(
      "download",
      { ...about, kind },
      (bytes) => void save(bytes, name).catch((error: Error) => setFailure(error.message)),
    );
  }
  useEffect(() => {
    setFailure(undefined);
    if (job.error) job.reset();
  }, [about.problem, about.engine, about.encoding]);
  const fault = job.error ?? failure;
  return (
    <>
      <div class="buttons">
        {offers.map(({ kind, label, name, isDisabled }) => (
          <button key={name} disabled={isDisabled} onClick={() => download(kind, name)}>
            {label}
          </button>
        ))}
      </div>
      {job.phase === "slow" && <Working job={job} />}
      {fault && (
        <p class="fault" role="alert">
          {sentence(fault)}
        </p>
      )}
    </>
  );
}
