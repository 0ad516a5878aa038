"""How the tools that people use draw a class. A picture takes one tool's look, with some traits of another."""

from dataclasses import dataclass, fields, replace
from random import Random


@dataclass(frozen=True)
class Look:
    header: str = "plain"  # or "pale" or "dark" for a band behind the title, "fade" for one that fades sideways
    divider: str = "rule"  # or "dashed", "none", "shade" for alternating fills, "heading" for a band such as `Fields`
    title_icon: str = ""  # "spot" is a large lettered disc
    row_icons: int = 0
    types: str = "inline"  # or "right" for flush right, "column", "before" as in Java, "none"
    title_left: bool = False
    subtitle: bool = False  # a second line, such as the package or the word `Class`
    rows: str = "plain"  # or "ruled", "striped", "centred"
    radius: float = 0  # in ems
    keeps_empty: bool = True
    solid_heads: bool = False
    links: str = "square"  # or "straight", "curved"
    tones: str = "any"  # see `Style.random`
    watermark: bool = False
    sketched: bool = False


_INTELLIJ = Look("pale", title_icon="disc", row_icons=2, types="right", keeps_empty=False, solid_heads=True)
_VISUAL_STUDIO = Look(
    "fade", "heading", row_icons=1, types="none", title_left=True, subtitle=True, radius=0.8, keeps_empty=False
)
TOOLS = {
    "draw.io, UMLet, Dia, Umbrello": Look(),
    "draw.io with colours, Creately": Look("pale", tones="pale"),
    "Lucidchart, Gliffy, ProcessOn": Look(radius=0.4),
    "StarUML, Astah": Look(links="straight", watermark=True),
    "Visual Paradigm": Look(keeps_empty=False, tones="strong"),
    "Enterprise Architect, MagicDraw": Look(keeps_empty=False, tones="gradient"),
    "PowerDesigner": Look(types="column", tones="gradient"),
    "Rational Rose": Look(row_icons=1, links="straight"),
    "PlantUML": Look(title_icon="spot", row_icons=1, radius=0.2, links="curved", tones="pale"),
    "Mermaid, yUML": Look(links="curved", types="before", tones="pale"),
    "Excalidraw, a whiteboard": Look(radius=0.6, links="curved", sketched=True, keeps_empty=False),
    "IntelliJ, light": replace(_INTELLIJ, tones="pale"),
    "IntelliJ, dark": replace(_INTELLIJ, tones="dark"),
    "IntelliJ with ruled rows, yEd": replace(_INTELLIJ, rows="ruled", title_left=True),
    "Visual Studio": replace(_VISUAL_STUDIO, tones="faint"),
    "Visual Studio with signatures, NClass": replace(_VISUAL_STUDIO, types="inline", tones="faint"),
    "Visual Studio's modelling projects, Xcode": replace(_VISUAL_STUDIO, header="pale", subtitle=False, radius=0.3),
    "Eclipse: ObjectAid, Papyrus": Look(title_icon="disc", row_icons=1, subtitle=True, links="straight"),
    "NetBeans, Modelio": Look("pale", "shade", "disc", row_icons=1, keeps_empty=False),
    "Visio": Look("dark", "dashed", tones="pale"),
    "Word, PowerPoint and Excel tables": Look("dark", "shade", rows="striped", links="straight", keeps_empty=False),
    "Slides, Miro, Figma": Look("dark", "none", radius=0.5, rows="centred", keeps_empty=False, tones="flat"),
}


def random_look(rng: Random) -> Look:
    look, other = rng.choices(list(TOOLS.values()), k=2)
    return replace(look, **{trait.name: getattr(other, trait.name) for trait in fields(Look) if rng.random() < 0.15})
