<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<title type="text">{{ site }}</title>
<id>{{ base_url }}</id>
<link href="{{ base_url }}index.html"/>
<link rel="self" href="{{ base_url }}feed.xml"/>
<updated>{{ updated }}</updated>
<author><name>{{ site }}</name></author>
{% for folder, issue in months %}
{% for card in issue.cards %}
<entry>
<title type="text">{{ card.title }}</title>
<id>{{ base_url }}{{ folder }}/{{ card.id }}.html</id>
<link href="{{ base_url }}{{ folder }}/{{ card.id }}.html"/>
<updated>{{ card.updated or folder ~ "-01T00:00:00Z" }}</updated>
<category term="{{ card.kind }}"/>
<summary type="text">{{ card.label }}. {{ card.summary }}.</summary>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><img src="{{ base_url }}{{ folder }}/{{ card.thumbnail }}" alt="{{ card.title }}"/><p>{{ card.summary }}.</p></div></content>
</entry>
{% endfor %}
{% endfor %}
</feed>
