import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Security;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.cms.CMSProcessableByteArray;
import org.bouncycastle.cms.CMSSignedData;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.pqc.jcajce.provider.BouncyCastlePQCProvider;

/** The files that files.ts wrote, as Bouncy Castle reads them. */
class Folder {
  static {
    Security.addProvider(new BouncyCastlePQCProvider());
    Security.addProvider(new BouncyCastleProvider());
  }

  final Path folder;

  Folder(String path) {
    folder = Path.of(path);
  }

  byte[] read(String file) throws Exception {
    return Files.readAllBytes(folder.resolve(file));
  }

  @SuppressWarnings("unchecked")
  <Value> Value pem(String file) throws Exception {
    try (PEMParser parser = new PEMParser(Files.newBufferedReader(folder.resolve(file)))) {
      return (Value) parser.readObject();
    }
  }

  CMSSignedData signedData(String signature, String document) throws Exception {
    return new CMSSignedData(new CMSProcessableByteArray(read(document)), read(signature));
  }

  static PublicKey publicKey(SubjectPublicKeyInfo info) throws Exception {
    return keys().generatePublic(new X509EncodedKeySpec(info.getEncoded()));
  }

  static PrivateKey secretKey(PrivateKeyInfo info) throws Exception {
    return keys().generatePrivate(new PKCS8EncodedKeySpec(info.getEncoded()));
  }

  private static KeyFactory keys() throws Exception {
    return KeyFactory.getInstance("Picnic", "BCPQC");
  }
}
