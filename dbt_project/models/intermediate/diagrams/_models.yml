models:
  - name: int_class_changes
    description: One row per commit and source file of which a version was parsed for a diagram.
    columns:
      - {name: is_compared, description: "Whether both sides are known."}

  - name: int_class_definitions
    description: One row per path and class, member, base or use that any parsed version there has.
    columns:
      - {name: first_seq, description: "The first commit at which it is known to be there."}
      - {name: last_seq, description: "The last one. The head counts as later than all."}
      - {name: is_present, description: "Whether the head has it."}
      - name: sort
        description: >
          For a member, its access and purpose. For a class, `open` if other files add to it.

  - name: int_class_losses
    description: One row per commit and class or member that it took away.
    columns:
      - {name: successor, description: "Its new name, if the commit added one with much the same lines or members."}

  - name: int_shown_names
    description: One row per diagram and class or member that it shows.
    columns:
      - {name: may_be_misread, description: "Whether it was read from a picture."}
      - {name: class_key, description: "The class of the code that its box is named after, if any."}

  - name: int_class_bases
    description: One row per shown class and type that it is, or has ever inherited from.
    columns:
      - {name: is_present, description: "Whether it still does."}

  - name: int_member_matches
    description: One row per shown member and definition that it may be, in any class of that name or its bases.
    columns:
      - {name: likeness, description: "`same`, `accessor` or `misread`."}
      - {name: is_had, description: "Whether the class has it at the head."}

  - name: int_box_homes
    description: One row per box that shows a class of the code, and path that has held some of that class.
    columns:
      - {name: fit, description: "How many of the shown members the class has had at this path."}
      - {name: is_whole, description: "Whether the path has the class itself, and no other file may declare it too."}
      - {name: namesakes, description: "How many classes at the head have this name."}

  - name: int_box_gains
    description: One row per box and member that its class has gained, of a sort that the box set out to show.
    columns:
      - {name: first_seq, description: "The first commit at which it is known to be there."}

  - name: int_shown_fates
    description: One row per shown name that is or was in the code, with the definition that it stands for.
    columns:
      - {name: status, description: "`current`, `renamed`, `removed`, or `unknown` where it may live on unseen."}
