"""Pictures drawn for the tests, with Pillow's own font and none of the training generator's code."""

import io

from PIL import Image, ImageDraw, ImageFont

FONT = ImageFont.load_default(12)


def saved(picture, image_format="PNG", **options):
    file = io.BytesIO()
    picture.save(file, image_format, **options)
    return file.getvalue()


def class_diagram(variant=0):
    picture = Image.new("RGB", (520, 380), "white")
    draw = ImageDraw.Draw(picture)
    for x, y, name in ((180, 20, "Shape"), (30 + variant, 230, "Circle"), (330 - variant, 230, "Polygon")):
        draw.rectangle((x, y, x + 150, y + 110), "#ffffcc", "black")
        draw.text((x + 75, y + 12), name, "black", FONT, "mm")
        for rule, rows in ((24, ("- centre : Point", "- colour : int")), (66, ("+ area() : float", "+ draw()"))):
            draw.line((x, y + rule, x + 150, y + rule), "black")
            draw.text((x + 5, y + rule + 4), "\n".join(rows), "black", FONT)
    draw.line([(105, 230), (105, 185), (405, 185), (405, 230)], "black")
    draw.line((255, 185, 255, 144), "black")
    draw.polygon([(255, 131), (247, 144), (263, 144)], "white", "black")
    return picture


def sequence_diagram(variant=0):
    picture = Image.new("RGB", (520, 380), "white")
    draw = ImageDraw.Draw(picture)
    for x, name in ((70, ":Client"), (250 + variant, ":Server"), (440, ":Store")):
        draw.rectangle((x - 45, 15, x + 45, 45), "#ffffcc", "black")
        draw.text((x, 30), name, "black", FONT, "mm")
        for y in range(45, 365, 10):
            draw.line((x, y, x, y + 5), "black")
    for row, (start, end) in enumerate([(70, 250 + variant), (250 + variant, 440)] * 3):
        y = 80 + 45 * row
        draw.rectangle((end - 5, y, end + 5, y + 30), "white", "black")
        draw.line((start, y, end - 5, y), "black")
        draw.polygon([(end - 5, y), (end - 14, y - 4), (end - 14, y + 4)], "black")
        draw.text((start + 20, y - 16), f"{row + 1}: request(key)", "black", FONT)
    return picture
