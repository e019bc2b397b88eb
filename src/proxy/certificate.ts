import { randomBytes, webcrypto } from 'node:crypto';
import net from 'node:net';
import tls from 'node:tls';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const DAY_MS = 86_400_000;

export interface Authority {
  /** Its certificate, which only the programs that a check starts are asked to trust. */
  pem: string;
  contextFor(host: string): Promise<tls.SecureContext>;
}

let authority: Promise<Authority> | undefined;

async function makeAuthority(): Promise<Authority> {
  await import('reflect-metadata');
  const x509 = await import('@peculiar/x509');
  const crypto = webcrypto as Crypto;
  const newKeys = () => crypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
  const [own, server] = await Promise.all([newKeys(), newKeys()]);
  const key = x509.PemConverter.encode(await crypto.subtle.exportKey('pkcs8', server.privateKey), 'PRIVATE KEY');
  const issuer = 'CN=verify-fix authority';

  async function issue(subject: string, publicKey: CryptoKey, extensions: import('@peculiar/x509').Extension[]) {
    const identifiers = [
      await x509.SubjectKeyIdentifierExtension.create(publicKey, false, crypto),
      await x509.AuthorityKeyIdentifierExtension.create(own.publicKey, false, crypto),
    ];
    const certificate = await x509.X509CertificateGenerator.create(
      {
        ...{ subject, issuer, publicKey, signingKey: own.privateKey, signingAlgorithm: ALGORITHM },
        serialNumber: `01${randomBytes(8).toString('hex')}`,
        notBefore: new Date(Date.now() - DAY_MS),
        notAfter: new Date(Date.now() + 365 * DAY_MS),
        extensions: [...extensions, ...identifiers],
      },
      crypto,
    );
    return certificate.toString('pem');
  }

  const contexts = new Map<string, Promise<tls.SecureContext>>();
  async function makeContext(host: string): Promise<tls.SecureContext> {
    const name = new x509.SubjectAlternativeNameExtension([{ type: net.isIP(host) ? 'ip' : 'dns', value: host }]);
    return tls.createSecureContext({ key, cert: await issue('CN=verify-fix scene', server.publicKey, [name]) });
  }
  return {
    pem: await issue(issuer, own.publicKey, [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
    ]),
    contextFor(host) {
      const context = contexts.get(host) ?? makeContext(host);
      contexts.set(host, context);
      return context;
    },
  };
}

/** The authority behind the proxy's certificates. Its key lives only in this process. */
export function sceneAuthority(): Promise<Authority> {
  authority ??= makeAuthority();
  return authority;
}
