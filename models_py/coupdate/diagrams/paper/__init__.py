"""The method of "Automatic Classification of Web Images as UML Static Diagrams Using Machine Learning Techniques"."""
