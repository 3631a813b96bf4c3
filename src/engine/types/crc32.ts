/** Gives the unsigned checksum of some bytes, which may go on from an `earlier` one. */
type Checksum = (bytes: Uint8Array, earlier?: number) => number;

function checksumFor(polynomial: number): Checksum {
  const table = Int32Array.from({ length: 256 }, (_, remainder) => {
    for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? polynomial : 0);
    return remainder;
  });
  return (bytes, earlier = 0) => {
    let crc = ~earlier;
    for (let i = 0; i < bytes.length; i++) crc = table[(crc ^ bytes[i]!) & 0xff]! ^ (crc >>> 8);
    return ~crc >>> 0;
  };
}

/** The checksum of zip and gzip. */
export const crc32 = checksumFor(0xedb88320);

/** The checksum of HDFS. */
export const crc32c = checksumFor(0x82f63b78);
