# The demo's settings. Every key is optional: see docs/settings.md.
me: alex@example.com
people:
  - { name: Alex Rivera, email: alex@example.com }
  - { name: 김민수, email: minsu@example.com, aliases: [민수, Minsu Kim] }
  - { name: 이서연, email: seoyeon@example.com }
grades:
  leads: [김민수, Alex Rivera]
