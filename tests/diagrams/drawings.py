"""One diagram in each format: Cart has the field items and the methods addItem and checkout, and Item is bare."""

import base64
import html
import zlib
from urllib.parse import quote

from PIL import Image, PngImagePlugin

from pictures import saved

MODEL = """<mxGraphModel><root>
<mxCell id="0"/><mxCell id="1" parent="0"/>
<mxCell id="c" value="Cart" style="swimlane;childLayout=stackLayout;" vertex="1" parent="1"/>
<mxCell id="m" value="+ addItem(item: Item): bool&#xa;+ checkout()" style="text;" vertex="1" parent="c">
<mxGeometry y="60" as="geometry"/></mxCell>
<mxCell id="f" value="- items: List&lt;Item&gt;" style="text;" vertex="1" parent="c"><mxGeometry y="26"/></mxCell>
<UserObject id="i" label="&lt;p&gt;&amp;lt;&amp;lt;entity&amp;gt;&amp;gt;&lt;br&gt;&lt;b&gt;Item&lt;/b&gt;&lt;/p&gt;">
<mxCell style="html=1;" vertex="1" parent="1"><mxGeometry y="300"/></mxCell></UserObject>
<mxCell id="e" value="Holds" edge="1" parent="1"/>
</root></mxGraphModel>"""

CLASSES = {
    "mermaid": """classDiagram
    class Cart~T~ {
        -List~Item~ items
        +addItem(Item item) bool
    }
    %% Cart : +comment()
    Cart : +checkout()$
    Cart "1" *-- "*" Item : holds
    note for Cart "Not a class"
    style Cart fill:#f9f
""",
    "plantuml": """@startuml
skinparam class {
  BackgroundColor White
}
title Shop : classes
package shop {
  abstract class "shop.Cart<T>" as C <<root>> #pink {
    - {static} items : Map<String, List<Item>> = new()
    .. Changes ..
    + boolean addItem(Item item)
    ' + comment()
    {abstract} <b>checkout</b>()
  }
}
/' class Comment
'/
note left of C
  class Note
end note
note "Remark" as N1
N1 .. C
C "1" *-down-> "*" Item : holds >
class Hidden
hide Hidden
@enduml
""",
    "drawio": f'<mxfile>\n<diagram name="Page">\n{MODEL}\n</diagram></mxfile>',
    "umlet": """<?xml version="1.0"?>
<diagram program="umlet"><element><id>UMLClass</id><panel_attributes>&lt;&lt;root&gt;&gt;
/shop::Cart/
--
_-items: Item[*]_
--
/+addItem(item: Item): bool/
+checkout()
bg=red</panel_attributes></element>
<element><id>UMLNote</id><panel_attributes>Note</panel_attributes></element>
<element><type>com.umlet.element.Class</type><panel_attributes>Item</panel_attributes></element></diagram>""",
    "svg": """<?xml version="1.0"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd">
<svg xmlns="http://www.w3.org/2000/svg"><g class="node"><title>c</title><text y="1">Cart</text>
<text y="2">items : list</text>
<text y="3">addItem</text><text y="3">(item)</text>
<text y="4">checkout()</text></g>
<g class="edge"><text>Holds</text></g>
<g class="node"><foreignObject><div>Item</div></foreignObject></g></svg>""",
}


def deflated(text):
    return base64.b64encode(zlib.compress(text.encode(), wbits=-15)).decode()


def compressed_drawio(model=MODEL):
    return f'<mxfile><diagram name="Page">{deflated(quote(model))}</diagram></mxfile>'


def drawio_svg():
    return f'<svg xmlns="http://www.w3.org/2000/svg" content="{html.escape(compressed_drawio())}"><g/></svg>'


def png_with(key, text, size=(8, 8)):
    chunks = PngImagePlugin.PngInfo()
    chunks.add_itxt(key, text, zip=True) if key == "plantuml" else chunks.add_text(key, text)
    return saved(Image.new("L", size), pnginfo=chunks)


def drawio_png():
    return png_with("mxfile", quote(compressed_drawio()))
