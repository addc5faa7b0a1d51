import { decodeRequest } from '../../formats/request.ts';
import { readOne } from '../../formats/select.ts';
import { type RequestInfo, readRequest } from '../../x509/index.ts';
import { about, nameOf } from '../failure.ts';
import { readSmallFile } from '../io/input.ts';
import { warn } from '../io/print.ts';

/** The attribute of PKCS #9, and Microsoft's older one. */
const EXTENSION_REQUESTS = ['1.2.840.113549.1.9.14', '1.3.6.1.4.1.311.2.1.14'];

export function readRequestFile(path: string): Promise<RequestInfo> {
  return about(path, async () => {
    const request = readRequest(await readSmallFile(path, 'a request'));
    const { attributeTypes } = decodeRequest(readOne(request.der, 'The request', 'request'));
    if (attributeTypes.some((type) => EXTENSION_REQUESTS.includes(type))) {
      warn(`The extensions that ${nameOf(path)} asks for, such as alternative names, are ignored.`);
    }
    return request;
  });
}
