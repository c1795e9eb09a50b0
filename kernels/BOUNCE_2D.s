# Written by `cargo xtask kernels`.
lw $14, 36($4)
lw $24, 24($4)
sll $2, $14, 2
mult $2, $24
lw $15, 28($4)
lw $3, 4($4)
mfhi $8
nop
nop
mult $2, $15
lw $1, 12($4)
lw $25, 16($4)
mfhi $2
move $13, $0
addu $2, $3, $2
sw $2, 4($4)
sll $2, $1, 2
mult $2, $24
ori $3, $0, 1
lw $9, 0($4)
mfhi $7
sll $2, $25, 2
nop
mult $2, $15
addu $2, $9, $8
sw $2, 0($4)
lw $2, 40($4)
mfhi $8
addu $7, $7, $8
subu $12, $0, $7
bgtz $12, 392f
andi $7, $2, 4
402:
sw $1, 12($4)
sw $3, 40($4)
sw $25, 16($4)
move $2, $13
jr $31
addiu $29, $29, 0
392:
lw $2, 84($6)
sra $3, $12, 6
sll $2, $2, 2
mult $2, $24
sll $2, $12, 2
subu $3, $12, $3
lw $8, 88($6)
mfhi $11
sltiu $7, $7, 1
sll $8, $8, 2
mult $8, $15
lw $9, 152($6)
lw $8, 8($5)
mfhi $10
addu $10, $11, $10
subu $11, $0, $10
sll $9, $9, 12
sra $10, $11, 31
and $10, $11, $10
subu $10, $11, $10
sll $10, $10, 4
mult $10, $9
addiu $3, $3, -512
slt $3, $14, $3
lw $9, 156($6)
move $6, $0
or $3, $7, $3
mfhi $7
addu $9, $7, $9
slt $7, $9, $12
and $7, $7, $3
bne $7, $0, 702f
ori $3, $0, 2
712:
mult $2, $24
mfhi $5
addu $7, $1, $5
sra $5, $7, 31
mult $2, $15
mfhi $2
addu $2, $25, $2
sll $7, $7, 2
mult $7, $8
mfhi $7
subu $7, $7, $5
sll $5, $2, 2
mult $5, $8
mfhi $5
sra $2, $2, 31
sll $6, $6, 2
mult $6, $24
mfhi $8
addu $1, $7, $8
subu $2, $5, $2
mult $6, $15
mfhi $5
b 402b
addu $25, $2, $5
702:
srl $7, $12, 8
subu $10, $14, $12
sra $8, $10, 31
addiu $7, $7, 1
and $8, $10, $8
addu $8, $8, $12
divu $0, $8, $7
ori $7, $0, 128
mflo $8
subu $8, $7, $8
sra $7, $11, 2
mult $8, $7
lw $7, 0($5)
mflo $8
sra $8, $8, 6
addu $8, $12, $8
sll $8, $8, 2
mult $8, $7
sra $7, $11, 31
and $7, $11, $7
subu $7, $11, $7
lw $8, 4($5)
mfhi $5
addu $7, $5, $7
slt $7, $9, $7
bne $7, $0, 952f
nop
962:
b 712b
ori $13, $0, 1
952:
sra $3, $11, 1
addu $6, $5, $3
b 962b
ori $3, $0, 1
