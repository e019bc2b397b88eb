"""serve.py PORT [FAULT...] fills a new database in the working folder, and serves the admin on loopback."""
import sys

import django
from django.conf import settings

CONTRIB = ['admin', 'auth', 'contenttypes', 'sessions', 'messages', 'staticfiles']

settings.configure(
    FAULTS=sys.argv[2:],
    SECRET_KEY='the-key-of-a-site-that-lives-for-one-run',
    ALLOWED_HOSTS=['127.0.0.1'],
    ROOT_URLCONF='shop.urls',
    STATIC_URL='/static/',
    DEFAULT_AUTO_FIELD='django.db.models.AutoField',
    DATABASES={'default': {'ENGINE': 'django.db.backends.sqlite3', 'NAME': 'shop.db'}},
    INSTALLED_APPS=['django.contrib.' + name for name in CONTRIB] + ['shop'],
    MIGRATION_MODULES=dict.fromkeys(CONTRIB),
    PASSWORD_HASHERS=['django.contrib.auth.hashers.MD5PasswordHasher'],
    MIDDLEWARE=[
        'django.contrib.sessions.middleware.SessionMiddleware',
        'django.middleware.common.CommonMiddleware',
        'django.middleware.csrf.CsrfViewMiddleware',
        'django.contrib.auth.middleware.AuthenticationMiddleware',
        'django.contrib.messages.middleware.MessageMiddleware',
    ],
    TEMPLATES=[{
        'BACKEND': 'django.template.backends.django.DjangoTemplates',
        'APP_DIRS': True,
        'OPTIONS': {'context_processors': [
            'django.template.context_processors.request',
            'django.contrib.auth.context_processors.auth',
            'django.contrib.messages.context_processors.messages',
        ]},
    }],
)
django.setup()

from django.contrib.auth.models import Permission, User
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management import call_command
from django.core.servers.basehttp import get_internal_wsgi_application, run
from shop.models import Category, Product

call_command('migrate', run_syncdb=True, verbosity=0)
User.objects.create_superuser('manager', 'manager@teapot.test', 'steeping-hot-7731')
clerk = User.objects.create_user('clerk', password='lukewarm-cup-2209', is_staff=True)
rights = ['view_category'] if 'clerk-sees-nothing' in settings.FAULTS else ['view_product']
rights += ['add_product'] if 'clerk-may-add' in settings.FAULTS else []
clerk.user_permissions.set(Permission.objects.filter(codename__in=rights))
for name, category, price in [
    ('Green Sencha', 'Tea', '12.50'),
    ('Green Gunpowder', 'Tea', '8.25'),
    ('Assam', 'Tea', '7.00'),
    ('Green Teapot', 'Ware', '34.90'),
    ('Strainer', 'Ware', '6.50'),
]:
    Product.objects.create(name=name, category=Category.objects.get_or_create(name=category)[0], price=price)
run('127.0.0.1', int(sys.argv[1]), StaticFilesHandler(get_internal_wsgi_application()), threading=True)
