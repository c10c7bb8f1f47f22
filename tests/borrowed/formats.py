import configparser
import email
import email.message
import email.policy
import io
import tomllib
import urllib.parse
import uuid
import zipfile

message = email.message.EmailMessage()
message["Subject"], message["To"] = "Größe", "A B <a@example.org>"
message.set_content("naïve\n")
message.add_attachment(b"\0\1", maintype="application", subtype="octet-stream", filename="x.bin")
parsed = email.message_from_bytes(message.as_bytes(), policy=email.policy.default)
print(parsed["Subject"], parsed["To"].addresses[0].domain, [part.get_content() for part in parsed.iter_parts()])

data = io.BytesIO()
with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
    archive.writestr("a/b.txt", "text " * 100)
with zipfile.ZipFile(data) as archive:
    print(archive.testzip(), archive.namelist(), len(zipfile.Path(archive, "a/b.txt").read_text()))

config = configparser.ConfigParser()
config.read_string("[a]\nx = 1\ny = %(x)s2\n")
print(config.getint("a", "y"))
print(tomllib.loads('a = 1.5\n[t]\nday = 2020-01-02\nlist = ["x", {y = true}]'))
print(uuid.uuid5(uuid.NAMESPACE_DNS, "example.org"), uuid.uuid4().version, uuid.uuid1(node=1).node)
print(urllib.parse.urlparse("https://u@example.org:8/a?b=1#c"), urllib.parse.urlencode({"q": "é &"}))
