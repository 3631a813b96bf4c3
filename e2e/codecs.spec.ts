import { brotliCompressSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { BZIP2, hadoopFrame, LZ4_BLOCK, xzAvro, ZSTD } from '../src/engine/formats/testing/packed.ts';
import { test } from './workbench.ts';

function brotliParquet(): Uint8Array {
  const columnData = [{ name: 'word', data: ['the honey bee'] }];
  return new Uint8Array(
    parquetWriteBuffer({
      columnData,
      codec: 'BROTLI',
      compressors: { BROTLI: (bytes) => brotliCompressSync(bytes) },
    }),
  );
}

const FILES = {
  'a.bz2': BZIP2,
  'a.zst': ZSTD,
  'a.lz4': hadoopFrame(LZ4_BLOCK),
  'a.parquet': brotliParquet(),
  'a.avro': xzAvro(),
};

for (const [name, bytes] of Object.entries(FILES)) {
  test(`the library that unpacks ${name} runs in the worker`, async ({ page, workbench }) => {
    await workbench.button('NEW TABLE').click();
    await workbench.button('Upload Table').click();
    const choosing = page.waitForEvent('filechooser');
    await workbench.button('Browse').click();
    await (await choosing).setFiles({ name, mimeType: '', buffer: Buffer.from(bytes) });
    await expect(page.getByRole('table', { name: 'Preview' })).toContainText('bee');
  });
}
