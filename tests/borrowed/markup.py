import plistlib
from xml.dom import minidom
from xml.etree import ElementTree

document = '<?xml version="1.0" encoding="latin-1"?>\n<a xmlns="u" xmlns:p="v" p:x="1\n&#10;é">t&lt;<![CDATA[<]]><p:b/><!--c--></a>'
for element in ElementTree.fromstring(document.encode("latin-1")).iter():
    print(element.tag, element.attrib, element.text)
print(minidom.parseString('<!DOCTYPE a SYSTEM "s"><a k="v"><![CDATA[<]]><?p q?></a>').toxml())
print(plistlib.loads(plistlib.dumps({"a": [1, 2.5]})))
for bad in "<a></b>", "<a/><a/>", "<p:a/>", "", "<a>&x;</a>":
    try:
        ElementTree.fromstring(bad)
    except ElementTree.ParseError as error:
        print(error)
