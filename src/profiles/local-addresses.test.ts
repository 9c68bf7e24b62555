import { expect, test } from "vitest";
import { localityOf } from "./local-addresses";

test.each([
  ["http://localhost:5173/main.js", "loopback"],
  ["localhost:*", "loopback"],
  ["ws://127.0.0.1:*", "loopback"],
  ["http://*.app.localhost", "loopback"],
  ["http://[::1]:3000", "loopback"],
  ["//0.0.0.0/a", "loopback"],
  ["http://192.168.1.20", "private"],
  ["https://172.31.0.1", "private"],
  ["http://[fd12:3456::1]", "private"],
  ["http://Laptop.local:3000", "private"],
  ["https://172.32.0.1", undefined],
  ["https://10.example.com", undefined],
  ["https://localhost.example.com", undefined],
  ["https://localhost@example.com/localhost", undefined],
  ["/assets/localhost", undefined],
])("%s is %s", (address, expected) => {
  expect(localityOf(address)).toBe(expected);
});
