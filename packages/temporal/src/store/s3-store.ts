import { createReadStream } from "node:fs";
import { posix } from "node:path";
import type { Readable } from "node:stream";
import { S3, type S3ServiceException } from "@aws-sdk/client-s3";
import { Upload } from "@aws-sdk/lib-storage";
import type { Store } from "./store.js";

function unlessAbsent(error: S3ServiceException): undefined {
  if (error.name !== "NoSuchKey" && error.name !== "NotFound") throw error;
  return undefined;
}

/** A store in an S3 bucket. The client finds its login and endpoint as every AWS tool does. */
export function s3Store({ host: Bucket, pathname }: URL): Store {
  const { AWS_ENDPOINT_URL_S3, AWS_ENDPOINT_URL, AWS_REGION, AWS_DEFAULT_REGION } = process.env;
  // Other makers' servers have no region, and seldom a host name for each bucket.
  const isOtherMaker = Boolean(AWS_ENDPOINT_URL_S3 || AWS_ENDPOINT_URL);
  const region = AWS_REGION || AWS_DEFAULT_REGION || (isOtherMaker ? "us-east-1" : undefined);
  const client = new S3({ forcePathStyle: isOtherMaker, region, maxAttempts: 6 });
  const prefix = decodeURIComponent(pathname);
  const at = (key: string) => ({ Bucket, Key: posix.join("/", prefix, key).slice(1) });
  return {
    async put(key, value) {
      const Body = "file" in value ? createReadStream(value.file) : value;
      await new Upload({ client, params: { ...at(key), Body } }).done();
    },
    get: (key) => client.getObject(at(key)).then(({ Body }) => Body as Readable, unlessAbsent),
    has: async (key) => (await client.headObject(at(key)).catch(unlessAbsent)) !== undefined,
    async list(folder) {
      const Prefix = `${at(folder).Key}/`;
      const { Contents = [] } = await client.listObjectsV2({ Bucket, Prefix, Delimiter: "/" });
      return Contents.map(({ Key = "" }) => `${folder}/${Key.slice(Prefix.length)}`);
    },
    remove: async (key) => void (await client.deleteObject(at(key))),
  };
}
