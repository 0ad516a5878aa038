models:
  - name: diagram_names
    description: One row per diagram and class or member that it shows, with what has become of that in the code.
    columns:
      - {name: diagram_id, description: "The diagram's file_id."}
      - {name: diagram, description: "The diagram's path."}
      - {name: box, description: "The number of the class's box in the file, from 1."}
      - {name: position, description: "0 for the class, and then its members in order."}
      - {name: kind, description: "`class`, `method` or `field`."}
      - {name: owner, description: "A member's class. Null for a class."}
      - {name: name, description: "As shown. In a picture, as the code spells it if it was matched."}
      - name: status
        description: >
          `current`, `renamed`, `removed`, `grown` for a class that has gained members, or `unknown`.
      - {name: finding, description: "What is out of date, as a sentence. Null if nothing is."}
      - {name: new_name, description: "What it was renamed to."}
      - name: commit_id
        description: >
          The commit that renamed or removed it. For `grown`, one by which the first gain was there.
      - {name: file, description: "The path of its definition, or the last one that it had."}
      - {name: file_line, description: "The line there."}
      - {name: line, description: "Its line in the diagram's file. Null in a picture, or if the source is packed."}
      - {name: box_left, description: "In a picture, where its text starts, in pixels."}
      - {name: box_top, description: "The top of its text."}
      - {name: box_right, description: "Where its text ends."}
      - {name: box_bottom, description: "The bottom of its text."}
