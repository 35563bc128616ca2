import { utf8 } from "./draw.js";

const table = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** The CRC-32 of a text, in hexadecimal. */
export function checksum(text: string): string {
  const crc = utf8(text).reduce((sum, byte) => (sum >>> 8) ^ table[(sum ^ byte) & 0xff], -1);
  return (~crc >>> 0).toString(16).padStart(8, "0");
}
