import { testContents } from './contents';
import { PACKAGES, tarball } from './project';

jest.setTimeout(300_000);

describe.each(PACKAGES)('@headgate/%s', (name) => testContents(() => tarball(name)));
